// Where an expectation is recorded, so that it holds for one site alone.

import { findConfigFile } from '../config/configFile';
import { isPublishedFolder } from '../frameworks';
import { isInside, joinPath, nameOf, parentOf, relativePath, type Host } from '../inputs/host';
import { siteRootOf } from '../inputs/site/root';
import { CONFIG_FILE } from '../protocol';
import { UserError } from '../userError';
import { hasOtherSite, isMainFile } from './sites';

export interface ConfigPlace {
  readonly path: string;
  readonly exists: boolean;
  /** The folder of the file's site. */
  readonly root: string;
  /** What an entry has to say in `site`, where other sites share the configuration. */
  readonly site?: string | undefined;
  readonly caution?: string | undefined;
}

/** `workspace` is the folder that the editor has open. */
export async function configPlaceFor(
  host: Host,
  file: string | undefined,
  workspace: string | undefined,
): Promise<ConfigPlace> {
  const found = file && (await findConfigFile(host, parentOf(file)));
  const top = found ? parentOf(found) : workspace;
  if (!file || !top || !isInside(top, file))
    throw new UserError(`Save the file in an open folder first. ${CONFIG_FILE} goes into the folder of its site.`);
  if (!isMainFile(file))
    throw new UserError(
      `Expectations are for the live site, and ${nameOf(file)} isn't served there. Open robots.txt to record one.`,
    );
  const root = await siteRootOf(host, parentOf(file), top);
  const folder = found ? top : root;
  // Whatever lies beside robots.txt is likely to be published with it.
  if (!found && isPublishedFolder(nameOf(root)) && root === workspace)
    throw new UserError(
      `The open folder, ${nameOf(root)}, looks like one that is served. Open the project's folder, so that ${CONFIG_FILE} is not published.`,
    );
  return {
    path: joinPath(folder, CONFIG_FILE),
    exists: Boolean(found),
    root,
    site: (await hasOtherSite(host, folder, root)) ? relativePath(folder, root) || '.' : undefined,
    caution:
      !found && parentOf(file) === root
        ? `${CONFIG_FILE} would be saved beside robots.txt. If you publish this folder, that file becomes public too.`
        : undefined,
  };
}
