import * as z from 'zod/mini';
import { defineSettings, type Environment, type ValuesOf } from '#server/platform/settings.ts';
import type { Endpoint } from './wire.ts';

const EVERY_ADDRESS = ['0.0.0.0', '::'];

/** `10.0.0.5:4000`, `media1:4000` or `[fd00::5]:4000`. */
function parseAddress(address: string): Endpoint | undefined {
  const [, ipv6, name, digits] = /^(?:\[([\da-f:]+)\]|([\w.-]+)):(\d{1,5})$/i.exec(address) ?? [];
  const [host, port] = [ipv6 ?? name, Number(digits)];
  const isValid = host && !EVERY_ADDRESS.includes(host) && port >= 1 && port <= 65_535;
  return isValid ? { host, port } : undefined;
}

/** For an address that the settings have accepted. */
export const endpointOf = (address: string): Endpoint => parseAddress(address) as Endpoint;

export const clusterSettings = defineSettings({
  role: {
    env: 'FOOTLIGHT_ROLE',
    about:
      'One of single (the only process), web (one of several, without video) and media (one of several, with video).',
    schema: z.enum(['single', 'web', 'media']),
    default: 'single',
  },
  address: {
    env: 'FOOTLIGHT_NODE_ADDRESS',
    about:
      'Where the other processes reach this media node on the private network, such as 10.0.0.5:4000.',
    schema: z.optional(
      z
        .string()
        .check(
          z.refine((text) => parseAddress(text), "expected one of this machine's addresses:port"),
        ),
    ),
  },
});

export type ClusterConfig = ValuesOf<typeof clusterSettings>;

/** What a role needs of the other settings. */
export function roleFaults(env: Environment): string[] {
  const role = env.FOOTLIGHT_ROLE?.trim();
  const { address } = clusterSettings;
  const isSet = (name: string): boolean => Boolean(env[name]?.trim());
  return [
    (role === 'web' || role === 'media') &&
      !isSet('DATABASE_URL') &&
      `FOOTLIGHT_ROLE=${role} needs DATABASE_URL, as processes cannot share the embedded database.`,
    role === 'media' && !isSet(address.env) && `${address.env} is not set. ${address.about}`,
    role !== 'media' && isSet(address.env) && `${address.env} needs FOOTLIGHT_ROLE=media.`,
  ].filter((fault) => fault !== false);
}
