import { findProjectFile, readProjectFile, type ProjectFile } from '../config/projectFile';
import { isAddress, parentOf, STDIN, type Host } from '../inputs/host';

export const hasNoFolder = (path: string): boolean => path === STDIN || isAddress(path);

/** The configuration that applies to a file. For an address or standard input it is that of the working folder. */
export async function projectFor(host: Host, path: string): Promise<ProjectFile | undefined> {
  const found = await findProjectFile(host, hasNoFolder(path) ? host.absolute('.') : parentOf(host.absolute(path)));
  return found === undefined ? undefined : readProjectFile(host, found);
}
