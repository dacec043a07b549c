import type { Fields, Item, Surface } from './surface.ts';

/** A listed value, such as `"f"`, is also within its type. */
const typeOf = (one: string): string =>
  /^["\d-]|^(true|false)$/.test(one) ? typeof JSON.parse(one) : one;

function isWithin(narrow: string, wide: string): boolean {
  const allowed = wide.split('|');
  return (
    allowed.includes('any') ||
    narrow.split('|').every((one) => allowed.includes(one) || allowed.includes(typeOf(one)))
  );
}

function changesIn(then: Fields = {}, now: Fields = {}, fits: typeof isWithin): string[] {
  return Object.entries(then).flatMap(([path, before]) => {
    const after = now[path];
    if (after === undefined) return `${path} is gone`;
    return fits(before, after) ? [] : `${path} was ${before}, and is ${after}`;
  });
}

function breaksOfItem(then: Item, now: Item): string[] {
  return [
    ...changesIn(then.gives, now.gives, (before, after) => isWithin(after, before)),
    ...changesIn(then.takes, now.takes, isWithin),
    ...(now.needs ?? [])
      .filter((path) => path !== 'query' && !then.needs?.includes(path))
      .map((path) => `${path} is now required`),
  ];
}

/** What would stop a program that was written against `then`. Additions never do. */
export const breaksBetween = (then: Surface, now: Surface): string[] =>
  Object.entries(then).flatMap(([name, item]) =>
    now[name] ? breaksOfItem(item, now[name]).map((one) => `${name}: ${one}`) : `${name} is gone`,
  );
