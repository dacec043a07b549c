import type { Chart } from '#machines/testing/chart.ts';
import type { DrawnChart, StudioData } from '../../studio/data.ts';
import { describeChart } from '../../studio/diagram/describe.ts';
import type { ChartGraph } from '../../studio/diagram/graph.ts';
import { relationsOf, sketchOverview } from '../../studio/diagram/overview.ts';
import { sketchChart } from '../../studio/diagram/sketch.ts';
import { drawSketch } from './draw.ts';

export type Pictures = Pick<StudioData, 'charts' | 'overview'>;

export async function drawGraph(graph: ChartGraph): Promise<DrawnChart> {
  return { graph, diagram: await drawSketch(sketchChart(graph)) };
}

/** Every chart's picture, and the overview. */
export async function drawAll(charts: readonly Chart[]): Promise<Pictures> {
  const relations = charts.map(relationsOf);
  return {
    charts: await Promise.all(charts.map(describeChart).map(drawGraph)),
    overview: { relations, diagram: await drawSketch(sketchOverview(relations)) },
  };
}
