import { loaderOf } from '#actors/shell/calls.ts';
import { diagnosticRoutes } from '#protocol/diagnostics/routes.ts';

export const loadClientLogs = loaderOf(diagnosticRoutes.list);
