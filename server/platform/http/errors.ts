import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { Refusal } from '#protocol/refusal.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';

/** Turns whatever a request threw into the one refusal shape. Only our own faults are a 500. */
function refusalFor(error: FastifyError, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;

  if (hasZodFastifySchemaValidationErrors(error)) {
    const [issue] = error.validation;
    const [unknownKey] = (issue?.params.keys ?? []) as string[];
    const field = issue?.instancePath.slice(1).replaceAll('/', '.') || unknownKey;
    const reason = `${field ?? error.validationContext}: ${issue?.message}`;
    return shellRefusals.invalid_request({ field, reason });
  }

  const status = error.statusCode ?? 500;
  if (status === 413) {
    return shellRefusals.too_large({ limit: `${request.routeOptions.bodyLimit / 1024} kB` });
  }
  if (status === 404) return shellRefusals.not_found();
  if (status < 500) return new Refusal('invalid_request', status, error.message);

  request.log.error({ err: error, route: request.routeOptions.url }, 'request failed');
  return shellRefusals.server_error({ reference: request.id });
}

export function answerError(
  error: FastifyError,
  request: FastifyRequest,
  reply: FastifyReply,
): void {
  const refusal = refusalFor(error, request);
  const { retryAfterSeconds } = refusal.details;
  if (typeof retryAfterSeconds === 'number') reply.header('retry-after', retryAfterSeconds);
  void reply
    .code(refusal.httpStatus)
    .type('application/json; charset=utf-8')
    .header('cache-control', 'no-store')
    .send(JSON.stringify(refusal));
}
