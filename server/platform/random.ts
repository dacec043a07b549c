import { createHash, randomBytes, randomInt } from 'node:crypto';

export interface Random {
  /** An unguessable URL-safe string. Seeding never affects it. */
  token: (bytes?: number) => string;
  /** A draw from 0 up to, but not including, `bound`. */
  below: (bound: number) => number;
  /** Makes the draws repeatable. Only the demo's tester controls and tests call it. */
  seed: (seed: string | undefined) => void;
}

export function createRandom(): Random {
  let seeded: { seed: string; draws: number } | undefined;
  return {
    token: (bytes = 24) => randomBytes(bytes).toString('base64url'),
    below(bound) {
      if (!seeded) return randomInt(bound);
      const digest = createHash('sha256').update(`${seeded.seed}:${seeded.draws++}`).digest();
      return digest.readUIntBE(0, 6) % bound;
    },
    seed: (seed) => void (seeded = seed === undefined ? undefined : { seed, draws: 0 }),
  };
}
