// MediaMTX's authentication hook: it checks a signed token, and nothing else.
import { createHmac } from 'node:crypto';
import { createServer } from 'node:http';

const [secret] = process.argv.slice(2);

function isAllowed({ action, query }) {
  if (action === 'publish') return true;
  const [viewer, signature] = (new URLSearchParams(query).get('pass_token') ?? '').split('.');
  return signature === createHmac('sha256', secret).update(viewer).digest('base64url');
}

const server = createServer((request, response) => {
  let body = '';
  request.on('data', (chunk) => (body += chunk));
  request.on('end', () => response.writeHead(isAllowed(JSON.parse(body)) ? 204 : 401).end());
});
server.listen({ host: '127.0.0.1', port: 0, backlog: 2048 }, () =>
  console.log(`port ${server.address().port}.`),
);
