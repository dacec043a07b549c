import { StateMachine } from 'xstate';
import type { Chart } from './chart.ts';

/** Says which machines the registry lacks, given the exports of each `*.machine.ts` by its path. */
export function unregistered(modules: Record<string, object>, charts: readonly Chart[]): string[] {
  return Object.entries(modules).flatMap(([path, exports]) => {
    const machines = Object.values(exports).filter((value) => value instanceof StateMachine);
    if (machines.length === 0) return `${path} exports no machine.`;
    const entry = path.replace(/\.machine\.ts$/, '.chart.ts');
    return machines
      .filter((machine) => !charts.some((chart) => chart.machine === machine))
      .map(
        ({ id }) =>
          `"${id}" is not in the registry. Write ${entry} and list it in machines/registry.ts.`,
      );
  });
}
