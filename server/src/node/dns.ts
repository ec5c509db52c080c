import dns from 'node:dns';
import type { RecordType } from '../inputs/host';

const resolver = new dns.promises.Resolver({ timeout: 2000, tries: 2 });
resolver.setServers(dns.getServers());

/** Node's own `reverse` calls a failure "not found", which would make a real crawler a forgery. */
export async function lookUp(name: string, type: RecordType): Promise<string[]> {
  try {
    return await resolver.resolve(name, type);
  } catch (error) {
    if (['ENOTFOUND', 'ENODATA'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw error;
  }
}
