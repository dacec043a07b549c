import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { DETAILS_LENGTH, reportKind, reportReason } from './cases.ts';

const receipt = z.extend(ok, { receipt: z.string() });

export const reportRoutes = {
  report: route({
    method: 'POST',
    path: '/reports',
    summary: 'Reports something that the caller can see. It is copied as evidence at once.',
    access: 'anyone',
    limit: 'write',
    body: z.object({
      kind: reportKind,
      id: z.string().check(z.minLength(1), z.maxLength(100)),
      reason: reportReason,
      details: z._default(z.string().check(z.maxLength(DETAILS_LENGTH)), ''),
    }),
    response: receipt,
  }),
};
