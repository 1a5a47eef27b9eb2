// The results of calls that the table of library types cannot express.
import { PROVIDE } from '../../../languages/python/fixtures';
import type { CallExpr, ExprId } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { placesOf } from '../../types/members';
import { instancesOf, returnTypeOf, signaturesOf } from '../../types/signatures';
import { awaited, itemOf } from '../../types/structure';
import { libraryType, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';

const SERVER = /^python:(fastapi|flask)$/;
const SERVER_CLASS = /(^|\.)(FastAPI|APIRouter|TestClient|Flask|Blueprint)$/;
const INJECTS = /(^|\.)(Depends|Security)$/;

/** What a dependency or a fixture hands to those who ask for it. A generator yields that. */
function providedBy(types: Types, file: SourceFile, provider: ExprId): Type {
  const type = types.typeOf(file, provider);
  if (type.kind === 'class') return instancesOf(types, type);
  const [signature] = signaturesOf(types, type);
  if (!signature) return UNKNOWN;
  const result = awaited(types, returnTypeOf(types, signature));
  const [place] = placesOf(types.declarationsOf(file, provider));
  return place?.slot.traits?.includes('generator') ? itemOf(types, result) : result;
}

/** Each item of a tuple has its own type. */
function tupleItem(types: Types, file: SourceFile, tuple: ExprId, key: ExprId): Type | undefined {
  const index = file.expr(key);
  if (index.kind !== 'literal' || typeof index.value !== 'number') return undefined;
  const receiver = types.typeOf(file, tuple);
  return receiver.kind === 'tuple' ? receiver.parts[index.value] : undefined;
}

export function resultOf(types: Types, file: SourceFile, { callee, args: [first] }: CallExpr): Type | undefined {
  const member = file.expr(callee);
  if (member.kind === 'member' && member.name === '__getitem__' && first)
    return tupleItem(types, file, member.object, first);
  if (member.kind === 'name' && member.name === PROVIDE) return providedBy(types, file, first!);
  const meaning = types.names.meaningOf(file, callee);
  if (meaning?.kind !== 'library' || !SERVER.test(meaning.module)) return undefined;
  // Their `get` and `delete` are certain to be none of the project's.
  if (SERVER_CLASS.test(meaning.name)) return libraryType(meaning.module, false, meaning.name);
  return INJECTS.test(meaning.name) && first ? providedBy(types, file, first) : undefined;
}
