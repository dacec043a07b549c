#!/usr/bin/env node
import { bootstrap } from './bootstrap.js';

await bootstrap();

const args = process.argv.slice(2);
if (['demo', 'serve', 'setup'].includes(args[0]) && !args.includes('--help')) {
  const { setUpSite } = await import('./setup/index.ts');
  await setUpSite({ withStudio: args[0] === 'demo' });
}
await import('../server/cli/main.ts');
