// Which site a file belongs to, and what the configuration says of that site.

import { expectationsOf } from '../config/config';
import { findConfigFile, readConfigFile, type ConfigFile } from '../config/configFile';
import type { Expectation } from '../engine/expectations';
import { isScriptPath } from '../frameworks';
import { projectFilesIn } from '../inputs/folders';
import { isInside, joinPath, nameOf, parentOf, plainPath, relativePath, resolvePath, type Host } from '../inputs/host';
import { isOverridden, siteRootOf } from '../inputs/site/root';
import type { LintOptions } from '../lint/run';
import { CONFIG_FILE, type ExpectEntry } from '../protocol';
import { isDeployedName, isServedName } from '../syntax/fileNames';

/** What holds for one robots.txt or source. */
export interface Setup {
  readonly file?: ConfigFile | undefined;
  /** The folder of its site's project. */
  readonly root?: string;
  /** The entries of `expect` that are for it. */
  readonly entries: readonly ExpectEntry[];
  readonly siteFolder?: string | undefined;
  readonly siteUrl?: string | undefined;
}

export const NO_SETUP: Setup = { entries: [] };

/** Whether it is the site's robots.txt or generates it, and is no variant such as robots.staging.txt. */
export const isMainFile = (path: string): boolean => isScriptPath(plainPath(path)) || isServedName(nameOf(path));

const TEST_FOLDER = /(^|\/)(tests?|__tests__|spec|(__)?fixtures(__)?)\//;

/** Stricter than `isMainFile`: only such a file can prove the expectations of the configuration in `folder`. */
export const isDeployed = (path: string, folder: string): boolean =>
  (isScriptPath(plainPath(path)) || isDeployedName(nameOf(path))) && !TEST_FOLDER.test(relativePath(folder, path));

/** Whether a site other than the one at `root` takes its configuration from this folder. A copy in `build` is none. */
export async function hasOtherSite(host: Host, folder: string, root: string, build?: string): Promise<boolean> {
  for await (const path of projectFilesIn(host, folder, () => undefined)) {
    if (
      !isDeployed(path, folder) ||
      parentOf(path) === build ||
      (await siteRootOf(host, parentOf(path), folder)) === root
    )
      continue;
    const config = await findConfigFile(host, parentOf(path));
    if (config === undefined || config === joinPath(folder, CONFIG_FILE) || !isInside(folder, config)) return true;
  }
  return false;
}

export const isEntryFor = ({ site }: ExpectEntry, configFolder: string, root: string): boolean =>
  site === undefined || resolvePath(configFolder, site) === root;

/** `path` is absolute. Throws a `UserError` where the configuration can't be used. */
export async function setupOf(host: Host, path: string): Promise<Setup> {
  const found = await findConfigFile(host, parentOf(path));
  if (found === undefined) return NO_SETUP;
  const file = await readConfigFile(host, found);
  const { expect = [], site } = file.config;
  if (!isMainFile(path) || (await isOverridden(host, path))) return { file, entries: [] };
  const top = parentOf(found);
  const root = await siteRootOf(host, parentOf(path), top);
  const entries = expect.filter((entry) => isEntryFor(entry, top, root));
  if (!site) return { file, root, entries };
  const siteFolder = site.folder === undefined ? undefined : resolvePath(top, site.folder);
  const owner = siteFolder === undefined ? top : await siteRootOf(host, siteFolder, top);
  const isOwn = owner === root || !(await hasOtherSite(host, top, root, siteFolder));
  return isOwn ? { file, root, entries, siteFolder, siteUrl: site.url } : { file, root, entries };
}

type Chosen = Pick<LintOptions, 'severities' | 'knownTokens'>;

/** What the user has set, in settings or flags, wins over the configuration. */
export function optionsFor({ file, entries }: Setup, user: Chosen): Chosen & { expectations: Expectation[] } {
  const set = Object.entries(user.severities ?? {}).filter(([, level]) => level !== undefined);
  return {
    severities: { ...file?.config.severity, ...Object.fromEntries(set) },
    knownTokens: [...(file?.config.knownTokens ?? []), ...(user.knownTokens ?? [])],
    expectations: expectationsOf(entries),
  };
}
