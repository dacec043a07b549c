import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';

const namedPlace = z.object({ code: z.string(), name: z.string() });
export type NamedPlace = z.output<typeof namedPlace>;

const places = z.extend(ok, {
  countries: z.array(namedPlace),
  us_states: z.array(namedPlace),
  ca_provinces: z.array(namedPlace),
});
export type Places = z.output<typeof places>;

export const placeRoutes = {
  list: route({
    method: 'GET',
    path: '/reference/places',
    summary: 'Countries, US states and Canadian provinces, each with its code and name.',
    access: 'anyone',
    limit: 'read',
    response: places,
  }),
};
