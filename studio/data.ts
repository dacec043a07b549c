import type { ChartChanges } from './diagram/changes.ts';
import type { Diagram } from './diagram/diagram.ts';
import type { ChartGraph } from './diagram/graph.ts';
import type { Relations } from './diagram/overview.ts';

/** The id of the element of index.html that holds the data, as JSON. */
export const DATA_ELEMENT = 'studio-data';

export interface DrawnChart {
  graph: ChartGraph;
  diagram: Diagram;
}

export interface Comparison {
  /** The short hash and the subject of the earlier commit. */
  since: string;
  charts: (ChartChanges & DrawnChart)[];
}

/** Everything that is worked out when the studio is built. */
export interface StudioData {
  charts: DrawnChart[];
  overview: { diagram: Diagram; relations: Relations[] };
  comparison?: Comparison;
  /** False in the single file, which has no demo behind it. */
  canWatchDemo: boolean;
}
