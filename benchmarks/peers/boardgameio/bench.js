// boardgame.io on tally. Usage: node bench.js PORT PART SECONDS. Prints one JSON object.
process.env.NODE_ENV = 'production';
const assert = require('assert');
const { fork } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const os = require('os');
const path = require('path');
const { setTimeout: sleep } = require('timers/promises');
const { io } = require('socket.io-client');
const { CreateGameReducer, ProcessGameConfig } = require('boardgame.io/internal');
const tally = require('./game');

const [PORT, PART, SECONDS] = [+process.argv[2], process.argv[3], +process.argv[4]];
const MATCHES = 16;
const BASE = `http://127.0.0.1:${PORT}`;

const now = () => performance.now();
const median = (xs) => [...xs].sort((a, b) => a - b)[xs.length >> 1];
const next = (socket, event) => new Promise((resolve) => socket.once(event, (_, payload) => resolve(payload)));
const tempDir = () => fs.mkdtempSync(path.join(os.tmpdir(), 'tally-bgio-'));
const removeDir = (dir) => dir && fs.rmSync(dir, { recursive: true });
const dirBytes = (dir) => fs.readdirSync(dir).reduce((n, f) => n + fs.statSync(path.join(dir, f)).size, 0);

async function startServer(dir) {
  const child = fork(path.join(__dirname, 'server.js'), [JSON.stringify({ port: PORT, dir })], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  const exited = once(child, 'exit');
  await Promise.race([once(child, 'message'), exited.then(() => Promise.reject(Error(`server did not start on ${PORT}`)))]);
  return { kill: () => (child.kill('SIGKILL'), exited) };
}

async function post(route, body) {
  const headers = { 'content-type': 'application/json' };
  return (await fetch(`${BASE}/games/tally/${route}`, { method: 'POST', headers, body: JSON.stringify(body) })).json();
}

async function connect() {
  const socket = io(`${BASE}/tally`, { transports: ['websocket'], forceNew: true, reconnection: false });
  await once(socket, 'connect');
  return socket;
}

function sync(socket, matchID, playerID, credentials) {
  socket.emit('sync', matchID, playerID, credentials, 2);
  return next(socket, 'sync');
}

// Two sockets speaking the protocol of boardgame.io's own client, without its client-side reducer.
class Table {
  static async open() {
    return Object.assign(new Table(), { sockets: [await connect(), await connect()] });
  }

  async newMatch(moves) {
    ({ matchID: this.id } = await post('create', { numPlayers: 2, setupData: { moves } }));
    this.credentials = [];
    for (const playerID of ['0', '1']) {
      this.credentials.push((await post(`${this.id}/join`, { playerID, playerName: playerID })).playerCredentials);
    }
    for (const seat of [0, 1]) {
      const connected = next(this.sockets[seat], 'matchData');
      await sync(this.sockets[seat], this.id, `${seat}`, this.credentials[seat]);
      await connected;
    }
    this.acked = 0;
  }

  // Plays one move; returns the ms until the mover saw it, once both seats have.
  async move() {
    const seat = this.acked % 2;
    const payload = { type: 'mark', args: [(this.acked * 37) % 64], playerID: `${seat}`, credentials: this.credentials[seat] };
    const updates = this.sockets.map((s) => next(s, 'update'));
    const start = now();
    this.sockets[seat].emit('update', { type: 'MAKE_MOVE', payload }, this.acked, this.id, `${seat}`);
    const state = await updates[seat];
    const ms = now() - start;
    assert.equal(state.G.played, ++this.acked);
    await updates[1 - seat];
    return ms;
  }

  async play(moves) {
    await this.newMatch(moves);
    const latencies = [];
    while (this.acked < moves) latencies.push(await this.move());
    return latencies;
  }

  close() {
    this.sockets.forEach((s) => s.close());
  }
}

async function throughput(dir) {
  const server = await startServer(dir);
  const tables = await Promise.all(Array.from({ length: MATCHES }, Table.open));
  let [moves, running] = [0, true];
  const loops = tables.map(async (table) => {
    while (running) {
      await table.newMatch(200);
      for (; running && table.acked < 200; moves++) await table.move();
    }
  });
  await sleep(2000); // for the JIT
  const [start, before] = [now(), moves];
  await sleep(SECONDS * 1000);
  running = false;
  const rate = (1000 * (moves - before)) / (now() - start);
  await Promise.all(loops);
  tables.forEach((each) => each.close());
  await server.kill();
  removeDir(dir);
  return { moves_per_s: rate };
}

async function timeOpen(matchID, moves) {
  const start = now();
  const socket = await connect();
  const info = await sync(socket, matchID);
  const ms = now() - start;
  socket.close();
  assert.equal(info.state.G.played, moves);
  return { ms, info };
}

// One match alone on files: the 100 moves up to each mark, its size, and opening it in a new process.
async function growth(dir) {
  let server = await startServer(dir);
  const table = await Table.open();
  for (let i = 0; i < 4; i++) await table.play(200);
  await sleep(100);
  const before = dirBytes(dir);
  const latencies = await table.play(2000);
  await sleep(200); // the last write trails its acknowledgement
  const bytes = (dirBytes(dir) - before) / 2000;
  table.close();
  const opens = [];
  for (let i = 0; i < 3; i++) {
    await server.kill();
    server = await startServer(dir);
    opens.push((await timeOpen(table.id, 2000)).ms);
  }
  await server.kill();
  removeDir(dir);
  const at = (move) => median(latencies.slice(move - 100, move));
  return { ms_at_200: at(200), ms_at_2000: at(2000), bytes_per_move: bytes, open_cold_ms: median(opens) };
}

// Folds the served log through boardgame.io's reducer. Fetching it is not counted.
async function replay(moves) {
  const server = await startServer();
  const table = await Table.open();
  await table.play(moves);
  const { initialState, log, state: final } = (await timeOpen(table.id, moves)).info;
  table.close();
  await server.kill();
  const reducer = CreateGameReducer({ game: ProcessGameConfig(tally) });
  const actions = log.map((entry) => entry.action).filter((action) => action.type === 'MAKE_MOVE');
  const fold = () => {
    const start = now();
    const state = actions.reduce((each, action) => reducer(each, action), initialState);
    const ms = now() - start;
    assert.deepEqual(state.G, final.G);
    return ms;
  };
  return { moves_per_s: (1000 * moves) / median([fold(), fold(), fold()]) };
}

const PARTS = {
  files: () => throughput(tempDir()),
  memory: () => throughput(),
  growth: () => growth(tempDir()),
  replay: () => replay(20000),
};

setTimeout(() => (console.error('gave up after 10 minutes'), process.exit(1)), 600e3).unref();
PARTS[PART]().then((figures) => console.log(JSON.stringify(figures)));
