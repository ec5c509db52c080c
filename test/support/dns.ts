import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import ipaddr from 'ipaddr.js';

const TYPES = { 1: 'A', 2: 'NS', 12: 'PTR', 28: 'AAAA' };
const [SERVER_FAILURE, NO_SUCH_NAME] = [2, 3];

const encoded = (name) =>
  Buffer.from([...name.split('.').flatMap((label) => [label.length, ...Buffer.from(label)]), 0]);

/** A DNS server on loopback. `records` has an answer for each "TYPE name", where null is a failure. */
export async function dnsServer(records) {
  const socket = createSocket('udp4');
  const asked = [];
  socket.on('message', (query, { port, address }) => {
    const labels = [];
    let at = 12;
    for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
    const type = query.readUInt16BE(at + 1);
    const key = `${TYPES[type]} ${labels.join('.').toLowerCase()}`;
    asked.push(key);
    const answer = records[key];
    const data =
      answer &&
      (['PTR', 'NS'].includes(TYPES[type]) ? encoded(answer) : Buffer.from(ipaddr.parse(answer).toByteArray()));
    const code = data ? 0 : answer === null ? SERVER_FAILURE : NO_SUCH_NAME;
    const head = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, data ? 1 : 0, 0, 0, 0, 0];
    const record = data ? [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 0, 0, data.length, ...data] : [];
    socket.send(Buffer.from([...head, ...query.subarray(12, at + 5), ...record]), port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${socket.address().port}`, asked, close: () => socket.close() };
}
