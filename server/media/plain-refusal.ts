import { Refusal } from '#protocol/refusal.ts';

class PlainRefusal extends Refusal {
  override toJSON(): ReturnType<Refusal['toJSON']> {
    return { ...super.toJSON(), status: false, message: this.message };
  }
}

/** For the calls whose answer always has a boolean `status` and a `message`. */
export function refusePlainly(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  throw new PlainRefusal(error.code, error.httpStatus, error.message, error.details);
}
