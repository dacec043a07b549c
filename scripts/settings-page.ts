import { settingGroups } from '#server/settings.ts';

const code = (text: string | undefined): string => (text === undefined ? '' : `\`${text}\``);

/** The text of docs/settings.md. Its test fails when the page is out of date. */
export function settingsPage(): string {
  const sections = Object.entries(settingGroups)
    .filter(([, group]) => Object.keys(group).length > 0)
    .map(([heading, group]) => {
      const rows = Object.values(group).map(({ env, about, default: standard, demoDefault }) => {
        const defaults = [code(standard), demoDefault && `demo: ${code(demoDefault)}`]
          .filter(Boolean)
          .join(', ');
        return `| ${code(env)} | ${defaults} | ${about.replaceAll('|', '\\|')} |`;
      });
      return [
        `## ${heading}`,
        '',
        '| Variable | Default | Meaning |',
        '| --- | --- | --- |',
        ...rows,
      ].join('\n');
    });
  const introduction = [
    '# Settings',
    'Settings are environment variables. The server checks them all when it starts, and names each wrong one. ' +
      'Lists are separated by commas, and a rate is written `COUNT/SECONDS`.',
    'This page is generated from the definitions in the code: `npx vitest run -u scripts/settings-page`.',
  ];
  return `${[...introduction, ...sections].join('\n\n')}\n`;
}
