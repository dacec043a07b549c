// Runs one of the project's TypeScript programs: node scripts/run.js FILE [ARGUMENTS]
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bootstrap } from './bootstrap.js';

await bootstrap();

process.argv.splice(1, 2, resolve(process.argv[2]));
await import(pathToFileURL(process.argv[1]).href);
