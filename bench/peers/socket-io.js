// The peer for chat: a room emit, with no login, moderation or storage.
import { createServer } from 'node:http';
import { Server } from 'socket.io';

const ROOM = 'room';
const batchMs = Number(process.argv[2]);
const http = createServer();
const io = new Server(http, { transports: ['websocket'], serveClient: false });
let waiting = [];
let lines = 0;

/** What Footlight tells a room about a line's sender. */
const lineOf = (socket, { message, client_id }) => ({
  ...{ username: socket.handshake.auth.name, gender: 'f', is_model: false, is_vip: false },
  ...{ is_super_vip: false, has_tokens: true, email_confirmed: true, has_cc: false },
  ...{ has_purchase: false, is_guest: false, recentTips: 0, tokens: 1000, recent_purchases: 0 },
  ...{ socket_id: socket.id, invisible_mode_level: 0, id: ++lines, message, client_id },
  ...{ user_language: 'en', created_at: new Date().toISOString() },
});

io.on('connection', (socket) => {
  socket.join(ROOM);
  socket.on('line', (said) => {
    if (batchMs) waiting.push(lineOf(socket, said));
    else io.to(ROOM).emit('line', lineOf(socket, said));
  });
});

if (batchMs) {
  setInterval(() => {
    if (waiting.length > 0) io.to(ROOM).emit('lines', waiting);
    waiting = [];
  }, batchMs);
}

process.on('SIGTERM', () => process.exit());
http.listen({ host: '127.0.0.1', port: 0, backlog: 2048 }, () =>
  console.log(`port ${http.address().port}.`),
);
