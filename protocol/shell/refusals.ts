import { defineRefusals } from '../refusal.ts';

/** Refusals that any call can meet. */
export const shellRefusals = defineRefusals({
  invalid_request: [400, '{{reason}}'],
  login_required: [401, 'Log in to do this.'],
  csrf_failed: [403, 'The X-CSRF-Token header is missing or out of date. Reload the page.'],
  forbidden: [403, 'Only {{who}} can do this.'],
  suspended: [403, 'Your account has been suspended until {{until}}.'],
  not_found: [404, 'Page not found'],
  idempotency_conflict: [409, 'This Idempotency-Key was already used for a different request.'],
  too_large: [413, 'The request is larger than the limit of {{limit}}.'],
  too_many_requests: [
    429,
    'Too many requests: the limit is {{limit}}. Try again in {{retryAfterSeconds}} seconds.',
  ],
  server_error: [500, 'Something went wrong on our side. Reference: {{reference}}.'],
  unavailable: [503, '{{reason}}'],
});
