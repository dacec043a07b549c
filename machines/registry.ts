import resource from './shell/resource.chart.ts';
import type { Chart } from './testing/chart.ts';

/** Every chart that ships. The studio, the diagrams and the generated tests all read this list. */
export const charts: readonly Chart[] = [resource];
