import { readdirSync } from 'node:fs';
import type { SocketEvent } from '#protocol/event.ts';
import type { Route } from '#protocol/route.ts';

const PROTOCOL = new URL('../../../protocol/', import.meta.url);

export const nameOf = ({ method, path }: Route): string => `${method} ${path}`;

/** Everything that the protocol's files export, by itself or in a group, under the export's name. */
export async function readExports(): Promise<{ name: string; row: unknown }[]> {
  const found: { name: string; row: unknown }[] = [];
  for (const file of readdirSync(PROTOCOL, { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.ts') || file.endsWith('.test.ts')) continue;
    const exported = (await import(/* @vite-ignore */ new URL(file, PROTOCOL).href)) as object;
    for (const [name, group] of Object.entries(exported) as [string, object | null][])
      for (const row of [group, ...(Object.values(group ?? {}) as object[])])
        found.push({ name, row });
  }
  return found;
}

/** Every route and event, found in the files, so that none can be left off a list. */
export async function readCatalogue(): Promise<{
  routes: Route[];
  requests: SocketEvent[];
  events: SocketEvent[];
}> {
  const [routes, requests, events] = [
    new Set<Route>(),
    new Set<SocketEvent>(),
    new Set<SocketEvent>(),
  ];
  for (const { name, row } of (await readExports()) as {
    name: string;
    row?: Partial<Route & SocketEvent>;
  }[]) {
    if (row?.method && row.path && row.access) routes.add(row as Route);
    if (row?.payload && row.name)
      (name.endsWith('Requests') ? requests : events).add(row as SocketEvent);
  }
  return { routes: [...routes], requests: [...requests], events: [...events] };
}

/** `/studio/*` is that path and all below it. A method may go before it: `POST:/partners`. */
export function matches(pattern: string, { method, path }: Route): boolean {
  const [, wanted = method, stem = '', below] = /^(?:([A-Z]+):)?(.*?)(\/\*)?$/.exec(pattern) ?? [];
  return wanted === method && (path === stem || (!!below && path.startsWith(`${stem}/`)));
}

export const patternsIn = (text: string): string[] => text.trim().split(/\s+/);
