import { useMemo, type ReactNode } from 'react';
import { Navigate } from 'react-router-dom';
import type { Chart } from '#machines/testing/chart.ts';
import { NotFound } from './parts.tsx';
import { shortestWalk } from './shortest.ts';
import { linkOfWalk } from './walk.ts';

/** Opens the shortest walk to a state, a transition or a scenario. */
export function WalkTo({ chart, goal }: { chart: Chart; goal: string }): ReactNode {
  const position = useMemo(() => shortestWalk(chart, goal), [chart, goal]);
  if (!position) return <NotFound what="walk" />;
  const scenario = Object.hasOwn(chart.rules, goal) ? `&scenario=${encodeURIComponent(goal)}` : '';
  return <Navigate replace to={linkOfWalk(chart, position) + scenario} />;
}
