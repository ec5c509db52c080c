// The configuration of each open document, kept current.

import { findProjectFile, readProjectFile, type ProjectFile } from '../config/projectFile';
import { joinPath, nameOf, parentOf, type Host } from '../inputs/host';
import { CONFIG_FILE, type Refused, type Result } from '../protocol';
import { messageOf, UserError } from '../userError';

export interface ProjectState {
  readonly file?: ProjectFile;
  /** Why the configuration that applies cannot be used. */
  readonly error?: string;
}

export async function projectOf(host: Host, uri: string): Promise<ProjectState> {
  try {
    const document = host.pathOf(uri);
    const path = document && (await findProjectFile(host, parentOf(document)));
    return path ? { file: await readProjectFile(host, path) } : {};
  } catch (error) {
    return { error: messageOf(error) };
  }
}

const SERVED_FOLDER = /^(public(_html)?|static|www(root)?|htdocs|httpdocs|dist|out|build|_site)$/i;

/** Whatever lies beside robots.txt is likely to be published with it. */
export async function placeForProject(
  host: Host,
  uri: string,
  root: string | undefined,
): Promise<Exclude<Result<'robotsTxt/configFile'>, Refused>> {
  const [document, workspace] = [host.pathOf(uri), root && host.pathOf(root)];
  const found = document && (await findProjectFile(host, parentOf(document)));
  if (found) return { uri: host.uriOf(found), exists: true };
  if (!document || !workspace)
    throw new UserError(`Save the file in an open folder first. ${CONFIG_FILE} goes into its root.`);
  if (SERVED_FOLDER.test(nameOf(workspace)))
    throw new UserError(
      `The open folder, ${nameOf(workspace)}, looks like one that is served. Open the project's folder, so that ${CONFIG_FILE} is not published.`,
    );
  const caution =
    parentOf(document) === workspace
      ? `${CONFIG_FILE} would lie beside robots.txt. If this folder is published as it is, so is that file.`
      : undefined;
  return { uri: host.uriOf(joinPath(workspace, CONFIG_FILE)), exists: false, caution };
}
