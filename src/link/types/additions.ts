// Members that are declared outside their type: those that belong to it, and extensions, which only some files see.
import { NONE } from '../../model/collections';
import type { ClassExpr } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import { mark } from '../../model/offers';
import { slotsNamed, type SourceFile } from '../source-file';
import type { Question } from '../tracker';
import { Inference } from './inference';
import type { Property } from './members';
import { isSubtype } from './nominal';
import { partsOf } from './structure';
import { bind, type Bindings, type Structure, type Type, UNKNOWN } from './type';
import type { Types } from './types';

export interface Addition {
  file: SourceFile;
  expr: ClassExpr;
}

function ownNameOf(file: SourceFile, { node }: ClassExpr): string {
  const { name } = file.facts.declarations[node]!;
  return name.slice(name.lastIndexOf('.') + 1);
}

export class Additions {
  private readonly ofClasses: Question<SourceFile, ClassExpr, readonly Addition[]> = {
    fallback: NONE,
    compute: (file, expr) =>
      this.marked(mark.adds(file.language, ownNameOf(file, expr))).filter((addition) =>
        this.types.tracker.metered(() => this.targetsOf(addition).some((target) => target.expr === expr)),
      ),
  };

  constructor(private readonly types: Types) {}

  to({ file, expr }: Structure): readonly Addition[] {
    const mayHave = expr.kind === 'class' && expr.node !== FILE_NODE && this.types.names.rulesOf(file)?.hasAdditions;
    return mayHave ? this.types.tracker.ask(this.ofClasses, file, expr) : NONE;
  }

  /** The types of the project that it adds to. */
  targetsOf({ file, expr }: Addition): Structure[] {
    const { types } = this;
    return partsOf(types, types.annotations.evaluate(file, expr.addsTo!)).filter((part) => part.kind === 'structure');
  }

  members(structure: Structure, name: string, receiver: Type): Property[] {
    return this.to(structure).flatMap((addition) => {
      const { file, expr } = addition;
      const [slot] = slotsNamed(expr.members, name);
      if (!slot) return [];
      this.types.tracker.read(file.keys.name(`${ownNameOf(structure.file, structure.expr as ClassExpr)}.${name}`));
      return { file, slot, bindings: bind(structure.expr, receiver, this.bindingsFor(addition, structure)) };
    });
  }

  bases(structure: Structure): Type[] {
    return this.to(structure).flatMap(
      (addition) =>
        addition.expr.bases?.map((id) =>
          this.types.annotations.evaluate(addition.file, id, this.bindingsFor(addition, structure)),
        ) ?? [],
    );
  }

  /** The extensions that give a receiver this member, the most specific first. Unknown where one may apply. */
  extensions(from: SourceFile, receiver: Type, name: string): Property[] {
    const { types } = this;
    const rules = types.names.rulesOf(from)!;
    const candidates = (rules.seesExtension ? this.marked(mark.extends(from.language, name)) : [])
      .filter((extension) => rules.seesExtension!(types, from, extension))
      .map((extension) => {
        const target = types.annotations.evaluate(extension.file, extension.expr.addsTo!);
        return { extension, target, applies: isSubtype(types, receiver, target) };
      });
    const applying = candidates.filter(({ applies }) => applies);
    if (applying.length === 0)
      return candidates.some(({ applies }) => applies === undefined) ? [{ type: UNKNOWN }] : [];
    const isNarrowest = ({ target }: { target: Type }): boolean =>
      applying.every((other) => isSubtype(types, target, other.target));
    return [...new Set([...applying.filter(isNarrowest), ...applying])].map(({ extension }) => ({
      file: extension.file,
      slot: slotsNamed(extension.expr.members, name)[0]!,
      bindings: this.bindingsFor(extension, receiver),
    }));
  }

  private marked(key: string): Addition[] {
    return this.types.names.marked(key).map(({ file, id }) => ({ file, expr: file.expr(id) as ClassExpr }));
  }

  /** Its own type parameters, as a receiver fills them in. */
  bindingsFor({ file, expr }: Addition, receiver: Type): Bindings {
    if (!expr.typeParameters) return undefined;
    const { annotations } = this.types;
    const inference = new Inference(
      this.types,
      expr.typeParameters.map((id) => file.expr(id)),
    );
    inference.match(annotations.evaluate(file, expr.addsTo!), receiver);
    return annotations.bindAll(file, expr.typeParameters, inference.results(), undefined);
  }
}
