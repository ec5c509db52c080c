import { getServers, Resolver } from 'node:dns/promises';

const resolver = new Resolver({ timeout: 2000, tries: 2 });
resolver.setServers(getServers());

/** Node's own `reverse` calls a failure "not found", which would make a real crawler a forgery. */
export async function lookUp(name: string, type: 'PTR' | 'A' | 'AAAA'): Promise<string[]> {
  try {
    return await resolver.resolve(name, type);
  } catch (error) {
    if (['ENOTFOUND', 'ENODATA'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw error;
  }
}
