import { randomUUID } from 'node:crypto';
import cookie from '@fastify/cookie';
import swagger from '@fastify/swagger';
import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import {
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import helmet from 'helmet';
import { Refusal } from '#protocol/refusal.ts';
import { RELEASE } from '../build.ts';
import type { Platform } from '../index.ts';
import { OperatorError } from '../settings.ts';
import { answerError } from './errors.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    takesForms?: boolean;
  }
}

/** The label by which parental filters recognise an adult site. */
const RTA_LABEL = 'RTA-5042-1996-1400-1577-RTA';

export async function createHttpServer({
  config,
  url,
  originFor,
  log,
}: Platform): Promise<FastifyInstance> {
  const isSecure = url.startsWith('https:');
  const loggerInstance: FastifyBaseLogger = log;
  const http = Fastify({
    loggerInstance,
    // Addresses hold play tokens and say who watches whom.
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID().slice(-12),
    bodyLimit: config.jsonBodyKb * 1024,
    requestTimeout: 60_000,
    trustProxy: config.trustedProxies.length > 0 && config.trustedProxies,
    forceCloseConnections: true,
    frameworkErrors: answerError,
    rewriteUrl: (request) => withLiteralPercents(request.url ?? '/'),
    routerOptions: { maxParamLength: 1000 },
  });
  http.setValidatorCompiler(validatorCompiler);
  http.setSerializerCompiler(serializerCompiler);
  http.setErrorHandler(answerError);
  acceptEmptyJson(http);
  acceptForms(http);

  await http.register(cookie, {
    parseOptions: { path: '/', httpOnly: true, sameSite: 'lax', secure: isSecure },
  });
  // Helmet's Fastify plugin would parse this policy anew for every request.
  const protect = helmet({
    strictTransportSecurity: isSecure && { includeSubDomains: false },
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        baseUri: ["'none'"],
        objectSrc: ["'none'"],
        frameAncestors: ["'self'"],
        formAction: ["'self'"],
        // Older Safari does not count sockets as 'self'.
        connectSrc: ["'self'", ({ headers }) => originFor(headers.host).replace(/^http/, 'ws')],
        imgSrc: ["'self'", 'data:', 'blob:'],
        mediaSrc: ["'self'", 'blob:'],
        workerSrc: ["'self'", 'blob:'],
        // Dialogs lock scrolling with a style element. Scripts get no such exception.
        styleSrc: ["'self'", "'unsafe-inline'"],
      },
    },
  });
  http.addHook('onRequest', (request, reply, done) => {
    reply.header('rating', RTA_LABEL);
    protect(request.raw, reply.raw, (error) => done(error as Error | undefined));
  });
  await http.register(swagger, {
    openapi: { openapi: '3.1.0', info: { title: 'Footlight', version: RELEASE } },
    transform: jsonSchemaTransform,
  });
  return http;
}

const SEARCH_PATH = /^(\/api\/v1\/browse\/react(\/v2)?)?(\/\w+)?\/search\/[^?]*/;

/** A browser sends `/search/100%` as it was typed, and a search never ends in an error. */
const withLiteralPercents = (url: string): string =>
  url.replace(SEARCH_PATH, (path) => {
    try {
      decodeURIComponent(path);
      return path;
    } catch {
      return path.replaceAll('%', '%25');
    }
  });

/** The specification posts empty bodies, and clients label those as JSON too. */
function acceptEmptyJson(http: FastifyInstance): void {
  const parseJson = http.getDefaultJsonParser('error', 'error');
  http.removeContentTypeParser('application/json');
  http.addContentTypeParser(
    'application/json',
    { parseAs: 'string' },
    (request, text: string, done) =>
      text === '' ? done(null, undefined) : parseJson(request, text, done),
  );
}

/** CCBill's guide spells the form's media type the second way. */
const FORM_TYPES = ['application/x-www-form-urlencoded', 'application/x-www-form-encoded'];

/** Any other site's page can post a form, so only calls that read no cookie take one. */
function acceptForms(http: FastifyInstance): void {
  http.addContentTypeParser(FORM_TYPES, { parseAs: 'string' }, (request, text: string, done) => {
    if (request.routeOptions.config.takesForms) {
      done(null, Object.fromEntries(new URLSearchParams(text)));
    } else {
      done(new Refusal('invalid_request', 415, 'Send JSON, with Content-Type: application/json.'));
    }
  });
}

/** Says what to do about a port that cannot be opened. `remedy` names the flag or setting. */
export function explainListenFailure(error: unknown, port: number, remedy: string): unknown {
  const causes: Record<string, string> = {
    EADDRINUSE: `Port ${port} is already in use. Stop the program that has it, or`,
    EACCES: `This user may not open port ${port}. Put a proxy in front, or`,
  };
  const cause = causes[(error as NodeJS.ErrnoException).code ?? ''];
  return cause ? new OperatorError(`${cause} choose another with ${remedy}.`) : error;
}
