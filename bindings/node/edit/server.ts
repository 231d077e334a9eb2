// The editor's server: loopback only, for its own page only, and able to write two files at most.
import { once } from 'node:events';
import { readdir, readFile, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname, join } from 'node:path';
import { MotesError } from '../../index.js';
import type { Conversion, Session } from '../../protocol/edit-session.js';
import { messageOf, systemCode } from '../files/errors.js';
import { isTypeScript } from '../scene/typescript.js';
import type { EditedFile } from './edited-file.js';
import { SharedFiles } from './shared-files.js';

export interface EditorServerOptions {
  /** The folder of the built editor. */
  readonly pageFolder: string;
  readonly effect: EditedFile;
  readonly conversion?: Conversion;
  readonly model?: { readonly path: string; readonly offsets: EditedFile };
  readonly plugins: readonly string[];
  readonly port?: number;
}

interface Reply {
  readonly status: number;
  readonly type?: string;
  readonly body: string | Buffer;
}

const LOOPBACK = '127.0.0.1';
/** The browser keeps unsaved work by port, so it pays to come back on the same one. */
const USUAL_PORT = 5280;
const PORTS_TO_TRY = 50;
/** Room for the 16 MiB that an effect may hold, once escaped. */
const MOST_BODY_BYTES = 2 ** 26;

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
  '.avif': 'image/avif',
  '.gif': 'image/gif',
  '.woff2': 'font/woff2',
};

const HEADERS = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  // Isolation also gives the statistics a finer clock.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'credentialless',
};

export async function startEditorServer(options: EditorServerOptions): Promise<{ url: string; close(): void }> {
  const answer = await createRouter(options);
  const server = createServer(async (request, response) => {
    const {
      status,
      type = TYPES['.txt'],
      body,
    } = await answer(request).catch((error): Reply => ({ status: 500, body: messageOf(error) }));
    // Nothing but the page itself may run as a document, as an SVG image could.
    const policy = type === TYPES['.html'] ? "frame-ancestors 'none'" : 'sandbox';
    response.writeHead(status, { ...HEADERS, 'Content-Type': type, 'Content-Security-Policy': policy }).end(body);
  });
  await listen(server, options.port);
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

async function createRouter({ pageFolder, effect, conversion, model, plugins }: EditorServerOptions) {
  const pageFiles = new Set(await readdir(pageFolder));
  const shared = new SharedFiles(effect.path);
  const pluginUrls = plugins.map((path) => shared.share(path));
  const modelFile = model && { name: basename(model.path), url: shared.share(model.path) };
  const writable = new Map([
    ['/api/effect', effect],
    ['/api/offsets', model?.offsets],
  ]);

  async function session(): Promise<Session> {
    const { size = -1, mtimeMs: lastModified = 0 } = (model && (await stat(model.path).catch(() => undefined))) ?? {};
    return {
      effect: await effect.read(),
      conversion,
      plugins: pluginUrls,
      model: model && modelFile && { ...modelFile, size, lastModified, offsets: await model.offsets.read() },
    };
  }

  return async (request: IncomingMessage): Promise<Reply> => {
    const pathname = request.url?.split('?')[0] ?? '';
    if (!isFromOwnPage(request, pathname)) return { status: 403, body: 'This server answers only its own page.' };
    const target = writable.get(pathname);
    if (request.method === 'PUT' && target) return save(target, request);
    if (request.method !== 'GET' && request.method !== 'HEAD') return { status: 405, body: 'That cannot be written.' };
    if (pathname === '/api/session') return json(200, await session());
    if (pathname === '/' || pathname === '/index.html') {
      const page = await readFile(join(pageFolder, 'index.html'), 'utf8');
      return { status: 200, type: TYPES['.html'], body: page.replace('<html', '<html data-served') };
    }
    const isOwn = pageFiles.has(pathname.slice(1));
    const path = isOwn ? join(pageFolder, pathname) : await shared.find(pathname);
    const body = path && (await readFile(path).catch(() => undefined));
    if (!path || !body) return { status: 404, body: 'Not found.' };
    if (!isOwn) shared.shareReferences(path, body);
    if (isTypeScript(path)) return { status: 200, type: TYPES['.js'], body: await asJavaScript(body, path) };
    return { status: 200, type: TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream', body };
  };
}

/** A syntax error becomes a module that throws it, since the page could not read the body of a failed import. */
async function asJavaScript(source: Buffer, path: string): Promise<string> {
  const { stripTypes } = await import('../scene/strip-types.js');
  try {
    return stripTypes(source, basename(path));
  } catch (error) {
    return `throw new SyntaxError(${JSON.stringify(messageOf(error))});`;
  }
}

/** The host's name guards against DNS rebinding, and the rest against other sites' requests. */
function isFromOwnPage({ headers, method, socket }: IncomingMessage, pathname: string): boolean {
  const { host, origin, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = headers;
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(host ?? '')) return false;
  if (origin !== undefined && origin !== `http://${host}`) return false;
  if (method !== 'GET' && method !== 'HEAD' && origin === undefined) return false;
  const isFollowedLink = pathname === '/' && destination === 'document';
  return site === 'same-origin' || site === 'none' || isFollowedLink;
}

async function save(target: EditedFile, request: IncomingMessage): Promise<Reply> {
  const length = Number(request.headers['content-length']);
  if (!(length <= MOST_BODY_BYTES)) return { status: 413, body: 'A save must give its length, of at most 64 MiB.' };
  const { path, text, version } = readJson(Buffer.concat(await request.toArray()).toString());
  if (typeof text !== 'string' || (typeof version !== 'string' && version !== null))
    return { status: 400, body: 'Expected { path, text, version }.' };
  if (path !== target.path)
    return {
      status: 410,
      body: '“motes edit” is now editing another file. Start it again on this one, or download your work.',
    };
  const { saved, file } = await target.save({ path, text, version });
  return json(saved ? 200 : 409, file);
}

function readJson(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

function json(status: number, value: unknown): Reply {
  return { status, type: TYPES['.json'], body: JSON.stringify(value) };
}

async function listen(server: Server, wanted: number | undefined): Promise<void> {
  for (let port = wanted ?? USUAL_PORT; ; port++) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return;
    } catch (cause) {
      const isTaken = systemCode(cause) === 'EADDRINUSE';
      if (isTaken && wanted === undefined && port < USUAL_PORT + PORTS_TO_TRY) continue;
      const reason = isTaken ? `port ${port} is in use. Choose another, or 0 for any.` : messageOf(cause);
      throw new MotesError('invalid-argument', reason, { path: 'port', cause });
    }
  }
}
