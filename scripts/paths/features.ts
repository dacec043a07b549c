import type { Verdict } from '#machines/testing/harness.ts';
import { studioLink } from '#machines/testing/problem.ts';
import { scenarioOf } from '#machines/testing/scenarios.ts';

/** A chart's paths as a Gherkin feature. */
export function featureOf({ chart, paths }: Verdict): string {
  const scenarios = paths.map((path, index) => {
    const { title, walk, lines } = scenarioOf(chart, path);
    return [
      `  # ${studioLink(chart.id, walk)}`,
      `  Scenario: ${index + 1}. ${title}`,
      ...lines.map(([keyword, text]) => `    ${keyword} ${text}`),
    ].join('\n');
  });
  return [`Feature: ${chart.title}\n  ${chart.machine.root.description}`, ...scenarios].join(
    '\n\n',
  );
}
