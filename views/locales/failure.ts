import { Refusal } from '#protocol/refusal.ts';
import { translate } from './texts.ts';

/** Words anything that a call threw. A refusal keeps the server's text unless it is translated. */
export function describeFailure(error: unknown): string {
  if (error instanceof Refusal) {
    return translate({ key: `refusals:${error.code}`, values: error.details }, error.message);
  }
  return error instanceof Error ? error.message : String(error);
}
