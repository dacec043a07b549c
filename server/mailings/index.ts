import { serveSending } from './sending.ts';
import { serveSubscriptions, type MailingParts } from './subscriptions.ts';

export { mailingsMigrations } from './tables.ts';

export function createMailings(parts: MailingParts): void {
  serveSubscriptions(parts);
  serveSending(parts);
}
