import * as z from 'zod/mini';

/** Values that fill a refusal's text and travel beside it. `field` names the input at fault. */
export type RefusalDetails = { field?: string } & Record<string, unknown>;

/** The body of every answer that is not a success. */
export const refusalBody = z.looseObject({
  /** False from the few calls whose `status` is a boolean. */
  status: z.literal([0, false]),
  errorType: z.string(),
  error: z.string(),
  field: z.optional(z.string()),
});

/** An expected "no". The server throws it from a handler, and the client's API throws it again. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: string;
  readonly httpStatus: number;
  readonly details: RefusalDetails;

  constructor(code: string, httpStatus: number, message: string, details: RefusalDetails = {}) {
    super(message);
    this.code = code;
    this.httpStatus = httpStatus;
    this.details = details;
  }

  toJSON(): z.output<typeof refusalBody> {
    return { ...this.details, status: 0, errorType: this.code, error: this.message };
  }
}

export interface RefusalKind {
  (details?: RefusalDetails): Refusal;
  is: (error: unknown) => error is Refusal;
}

/**
 * Declares an area's refusals as `code: [HTTP status, text]`. `{{name}}` in a text is filled
 * from the details.
 */
export function defineRefusals<Code extends string>(
  entries: Record<Code, readonly [httpStatus: number, text: string]>,
): Record<Code, RefusalKind> {
  const kinds = {} as Record<Code, RefusalKind>;
  for (const code of Object.keys(entries) as Code[]) {
    const [httpStatus, text] = entries[code];
    const create = (details: RefusalDetails = {}): Refusal => {
      const message = text.replace(/{{(\w+)}}/g, (_, name: string) => String(details[name]));
      return new Refusal(code, httpStatus, message, details);
    };
    const is = (error: unknown): error is Refusal =>
      error instanceof Refusal && error.code === code;
    kinds[code] = Object.assign(create, { is });
  }
  return kinds;
}
