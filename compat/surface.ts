import * as z from 'zod/mini';
import { Refusal, type RefusalKind } from '#protocol/refusal.ts';
import { commands } from '#server/cli/commands.ts';
import { settingGroups } from '#server/settings.ts';
import { nameOf, readCatalogue, readExports } from '#server/testing/matrix/catalogue.ts';

/** The types of each field by its path, such as `{ 'user.name': 'null|string' }`. */
export type Fields = Record<string, string>;

/** One thing that another program can rely on. */
export interface Item {
  /** What it sends, which may become narrower but never wider. */
  gives?: Fields;
  /** What it accepts, which may become wider but never narrower. */
  takes?: Fields;
  /** The paths in `takes` that cannot be left out. */
  needs?: string[];
}
export type Surface = Record<string, Item>;

type Json = z.core.JSONSchema.JSONSchema;
const MAX_DEPTH = 6;

function describe(
  schema: z.ZodMiniType,
  io: 'input' | 'output',
): { fields: Fields; needs: string[] } {
  const types = new Map<string, Set<string>>();
  const needs = new Set<string>();

  function visit(node: Json | boolean | undefined, path: string[], isCertain: boolean): void {
    if (typeof node !== 'object' || path.length > MAX_DEPTH) return;
    const choices = node.anyOf ?? node.oneOf;
    if (choices) return choices.forEach((one) => visit(one, path, false));
    if (node.allOf) return node.allOf.forEach((one) => visit(one, path, isCertain));

    const own = types.get(path.join('.')) ?? new Set();
    types.set(path.join('.'), own);
    const values = node.enum ?? (node.const === undefined ? undefined : [node.const]);
    // A new value in an answer is an addition, but a value that is no longer accepted is a break.
    if (values && io === 'input') for (const value of values) own.add(JSON.stringify(value));
    else
      for (const type of [node.type ?? 'any'].flat()) own.add(type === 'integer' ? 'number' : type);

    for (const [name, child] of Object.entries(node.properties ?? {})) {
      const isRequired = node.required?.includes(name) ?? false;
      visit(child, [...path, name], isCertain && isRequired);
      if (isCertain && isRequired) needs.add([...path, name].join('.'));
      if (!isRequired && io === 'output') types.get([...path, name].join('.'))?.add('absent');
    }
    if (!Array.isArray(node.items)) visit(node.items, [...path, '[]'], isCertain);
    visit(node.additionalProperties, [...path, '*'], isCertain);
  }

  visit(z.toJSONSchema(schema, { io, unrepresentable: 'any' }), [], true);
  types.delete('');
  const fields = [...types].map(([path, own]) => [path, [...own].sort().join('|')] as const);
  return { fields: Object.fromEntries(fields), needs: [...needs] };
}

export const giving = (schema: z.ZodMiniType): Item => ({
  gives: describe(schema, 'output').fields,
});

export function taking(schema: z.ZodMiniType): Item {
  const { fields, needs } = describe(schema, 'input');
  return { takes: fields, needs };
}

const isRefusalKind = (row: unknown): row is RefusalKind =>
  typeof row === 'function' && 'is' in row;

/** Every route, event, refusal, command and setting, as this checkout has them. */
export async function readSurface(): Promise<Surface> {
  const surface: Surface = {};
  const { routes, requests, events } = await readCatalogue();
  for (const route of routes) {
    const { query, body, response } = route;
    surface[`route ${nameOf(route)}`] = {
      ...taking(z.object({ ...(query && { query }), ...(body && { body }) })),
      ...(typeof response === 'string'
        ? { gives: { 'content-type': response } }
        : giving(response)),
    };
  }
  for (const { name, payload } of requests) surface[`request ${name}`] = taking(payload);
  for (const { name, payload } of events) surface[`event ${name}`] = giving(payload);
  for (const { row } of await readExports()) {
    const refusal = isRefusalKind(row) && row();
    if (refusal instanceof Refusal) surface[`refusal ${refusal.httpStatus} ${refusal.code}`] = {};
  }
  for (const { name, flags = {} } of commands) {
    surface[`command ${name}`] = {};
    for (const flag of Object.keys(flags)) surface[`command ${name} --${flag}`] = {};
  }
  for (const group of Object.values(settingGroups))
    for (const { env } of Object.values(group)) surface[`setting ${env}`] = {};
  return surface;
}
