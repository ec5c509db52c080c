/** The README for a package without a repository URL, where no relative link or image can be reached. */
export function standAlone(readme: string, manual: string): string {
  const demoted = manual.replace(/^#+ /gm, '#$&');
  return readme
    .replace(/^## Documentation\n\n(\|.*\n)+/m, () => demoted)
    .replace(/^!\[[^\]]*\]\((?!https:)[^)]*\)\n\n?/gm, '')
    .replace(/\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1');
}
