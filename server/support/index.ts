import { serveAsking } from './asking.ts';
import { serveDesk } from './desk.ts';
import type { SupportParts } from './parts.ts';
import { createTickets } from './tickets.ts';

export { supportSettings } from './parts.ts';
export { supportMigrations } from './tables.ts';

export function createSupport(parts: SupportParts): void {
  const tickets = createTickets(parts);
  serveAsking(parts, tickets);
  serveDesk(parts, tickets);
}
