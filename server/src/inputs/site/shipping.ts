// Follows a robots.txt, or what generates it, to the file that crawlers will get.

import { isScriptPath, scriptKindOf } from '../../frameworks';
import { attempt, UserError } from '../../userError';
import { isInside, joinPath, nameOf, parentOf, plainPath, relativePath, type Host } from '../host';
import { servedInstead, type ProjectFile, type SiteFolder } from './locate';
import { entriesOf, textOf } from './root';
import type { Built, Surroundings } from './site';

type NotServed = NonNullable<Surroundings['notServed']>;

const isFile = async (host: Host, path: string): Promise<boolean> =>
  (await host.stat(path).catch(() => undefined))?.kind === 'file';

/** The text of the files in a folder whose names match. */
async function textIn(host: Host, folder: string, pattern: RegExp): Promise<string> {
  const names = (await entriesOf(host, folder)).filter(({ name, kind }) => kind === 'file' && pattern.test(name));
  return (await Promise.all(names.map(({ name }) => textOf(host, joinPath(folder, name))))).join('\n');
}

/** Absent where no configuration of a site is found, as in a theme. */
async function isHugoTemplateOn(host: Host, root: string): Promise<boolean | undefined> {
  const folders = [root, ...['_default', 'production'].map((name) => joinPath(root, `config/${name}`))];
  const config = (
    await Promise.all(folders.map((folder) => textIn(host, folder, /^(hugo|config)\.(toml|ya?ml|json)$/)))
  ).join('\n');
  return /^[^#\n]*enableRobotsTXT"?\s*[=:]\s*"?true/im.test(config) || (/baseURL/i.test(config) ? false : undefined);
}

const surely = (message: string): NotServed => ({ message, isCertain: true });

async function whyNotServed(host: Host, { path, root, framework }: ProjectFile): Promise<NotServed | undefined> {
  const file = relativePath(root, path);
  if (scriptKindOf(file) === 'next') {
    const top = file.replace(/app\/.*\//, 'app/');
    if (top !== file)
      return surely(
        `Next.js serves robots.txt only from the top of app/, so crawlers never get these rules. Move this file to ${top}.`,
      );
    const config = await textIn(host, root, /^next\.config\./);
    const { readAddressing } = config.includes('pageExtensions') ? await import('../../sources/scripts') : {};
    const endings = readAddressing && attempt(() => readAddressing(config));
    const allowed = endings && !(endings instanceof UserError) ? endings.pageExtensions : undefined;
    const ending = allowed?.find((each) => /[jt]sx?$/.test(each));
    if (ending && !allowed!.some((each) => nameOf(path) === `robots.${each}`))
      return surely(
        `The pageExtensions in next.config leave this file out, so crawlers never get these rules. Rename it to robots.${ending}.`,
      );
  }
  if (/^app\/routes\/robots\.txt\.[jt]sx?$/.test(file))
    return surely(
      'A dot in the name of a route stands for a slash, so this one is served at /robots/txt. Rename it to robots[.]txt, with the same ending.',
    );
  if (framework?.name === 'Hugo' && file === 'layouts/robots.txt' && (await isHugoTemplateOn(host, root)) === false)
    return surely(
      "Hugo doesn't use this template, so crawlers never get these rules. Set enableRobotsTXT = true in its configuration.",
    );
  const instead = isScriptPath(file) ? undefined : await servedInstead(host, parentOf(path));
  if (!instead) return undefined;
  const message = `This file lies beside package.json, while the site is usually served from ${instead}/, so crawlers may never get it. Move it to ${instead}/robots.txt.`;
  return { message, isCertain: false };
}

/** next-sitemap runs after the build, and writes over what is there. */
async function nextSitemapConfig(host: Host, root: string): Promise<string | undefined> {
  const name = (await entriesOf(host, root)).find((entry) => scriptKindOf(entry.name) === 'nextSitemap')?.name;
  const config = name ? await textOf(host, joinPath(root, name)) : '';
  const isOn =
    /^[^/\n]*generateRobotsTxt\s*:\s*true/m.test(config.replace(/https?:\/\/[^\s'"]*/g, '')) &&
    !/outDir(?!\W+(public|out)\b)/.test(config);
  return isOn && /:\s*"[^"]*\bnext-sitemap\b/.test(await textOf(host, joinPath(root, 'package.json')))
    ? name
    : undefined;
}

/** Another file that would become /robots.txt. It is the loser that gets the warning, where we can read it. */
async function rivalOf(host: Host, { path, root, framework }: ProjectFile): Promise<Surroundings['rival']> {
  const file = relativePath(root, path);
  const kind = scriptKindOf(file);
  const served = framework?.served && `${framework.served}/robots.txt`;
  const rival = (name: string, isOutput = false): Surroundings['rival'] => ({
    name,
    uri: host.uriOf(joinPath(root, name)),
    isOutput,
  });
  const generator =
    kind !== 'nextSitemap' && (kind || file === served) ? await nextSitemapConfig(host, root) : undefined;
  if (generator) return rival(generator, !kind && /^# Host\r?\nHost:/m.test(await textOf(host, path)));
  // Before version 6, Astro's build wrote an endpoint over the public file.
  const isOldAstro =
    framework?.name === 'Astro' && /"astro"\s*:\s*"\D*[1-5]\./.test(await textOf(host, joinPath(root, 'package.json')));
  for (const endpoint of isOldAstro && file === served ? ['src/pages/robots.txt.ts', 'src/pages/robots.txt.js'] : [])
    if (await isFile(host, joinPath(root, endpoint))) return rival(endpoint);
  if (kind && kind !== 'nextSitemap' && !isOldAstro && served && (await isFile(host, joinPath(root, served))))
    return rival(served);
  const routes = 'routes/web.php';
  if (file === 'public/robots.txt' && /^[^/#\n]*Route::.*robots\.txt/m.test(await textOf(host, joinPath(root, routes))))
    return { ...rival(routes)!, isLoser: true };
  const template = 'layouts/robots.txt';
  const isHugoCopy =
    framework?.name === 'Hugo' && file === 'static/robots.txt' && (await isFile(host, joinPath(root, template)));
  return isHugoCopy && (await isHugoTemplateOn(host, root)) ? rival(template) : undefined;
}

async function builtFile(
  host: Host,
  { path, root, framework }: ProjectFile,
  { folder, label }: SiteFolder,
  isChosen: boolean,
): Promise<Built | undefined> {
  const built = joinPath(folder, 'robots.txt');
  const [source, found, home] = await Promise.all(
    [path, built, joinPath(folder, 'index.html')].map((each) => host.stat(each).catch(() => undefined)),
  );
  const robots = found?.kind === 'file' ? found : undefined;
  // A server can answer for a script, and a folder without a home page is no whole build.
  const isStatic = async (): Promise<boolean> =>
    framework?.name === 'Astro' && !(await textIn(host, root, /^astro\.config\./)).includes('adapter');
  if (!source || (!robots && (!home || (isScriptPath(plainPath(path)) && !(await isStatic()))))) return undefined;
  const builtAt = Math.max(robots?.changedAt ?? 0, home?.changedAt ?? 0);
  return {
    name: `${label}/robots.txt`,
    uri: host.uriOf(built),
    text: robots && (await textOf(host, built)),
    sourceText: await textOf(host, path),
    isCurrent: source.changedAt !== undefined && builtAt >= source.changedAt,
    isChosen,
  };
}

export async function shippingOf(
  host: Host,
  file: ProjectFile,
  place: SiteFolder | undefined,
  isChosen: boolean,
): Promise<Omit<Surroundings, 'site'>> {
  const { path, framework } = file;
  const isBuild = place?.kind === 'built' && !isInside(place.folder, path);
  const rival = await rivalOf(host, file);
  const built = isBuild && (!rival || rival.isLoser) ? await builtFile(host, file, place, isChosen) : undefined;
  const notServed = await whyNotServed(host, file);
  // Where the build has the file, something that we don't know of has put it there.
  const isServedAnyway =
    built?.text !== undefined && !isScriptPath(plainPath(path)) && (built.isCurrent || !notServed?.isCertain);
  return { notServed: isServedAnyway ? undefined : notServed, rival, built, assets: framework?.assets };
}
