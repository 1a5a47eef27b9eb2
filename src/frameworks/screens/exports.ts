import type { SourceFile } from '../../link/source-file';
import { WHOLE_EXPORT } from '../../model/facts';
import type { Target } from '../claims';
import type { Output } from '../framework';

/** What a file-based router finds under an export's name: its declaration, or the file where a library supplies it. */
export function exportTarget(out: Output, file: SourceFile, name: string, isHelper?: boolean): Target | undefined {
  const { names } = out.linker;
  const meaning = names.exportOf(file, name);
  const isWritten = file.exports.has(name) || (name === 'default' && file.exports.has(WHOLE_EXPORT));
  if (meaning?.kind !== 'place')
    return isWritten ? { id: file.path, source: { file: file.path, line: 1 }, isHelper } : undefined;
  const isHere = meaning.file === file;
  const passedAt = file.facts.imports.find(({ specifier }) => {
    const module = isHere ? undefined : names.module(file, specifier);
    return module?.kind === 'module' && module.file === meaning.file;
  });
  const line = isHere ? file.facts.declarations[meaning.slot.node]!.line : (passedAt?.line ?? 1);
  return { id: out.linker.nodeOf(meaning).id, source: out.sourceIn(file, line), isHelper };
}
