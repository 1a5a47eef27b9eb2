// One pass of linking over unchanging facts. Its memoised answers are dropped with it.
import type { Slot } from '../model/expressions';
import { FILE_NODE } from '../model/facts';
import type { NodeType } from '../model/graph';
import { type Language, LANGUAGES } from '../model/languages';
import type { FileSet } from './file-set';
import { LANGUAGE_RULES } from './languages';
import { ModuleResolver } from './modules/module-resolver';
import { Names } from './names';
import { type Classification, type Plugin, pluginsFor } from './plugin';
import { Project } from './project';
import type { Place, SourceFile } from './source-file';
import { type Question, Tracker } from './tracker';
import { lendLibraryTable } from './types/library';
import { Types } from './types/types';
import type { LibraryCall, Options } from './values/value';
import { Values } from './values/values';

export interface NodeRef {
  id: string;
  type: NodeType;
}

type Model = Pick<Plugin, 'languages' | 'classify' | 'evaluate' | 'supply'>;

export class Linker {
  readonly tracker = new Tracker();
  readonly project: Project;
  readonly modules: ModuleResolver;
  readonly names: Names;
  readonly types: Types;
  readonly values: Values;
  private readonly classifications: Question<SourceFile, Slot, Classification | undefined> = {
    fallback: undefined,
    compute: (file, slot) => {
      const place = { file, slot };
      for (const plugin of this.plugins.get(file.language)!) {
        const classification = plugin.classify?.(place, this);
        if (classification) return classification;
      }
      return undefined;
    },
  };
  private readonly services = new Map<object, unknown>();
  private readonly plugins: ReadonlyMap<Language, readonly Model[]>;

  constructor(files: FileSet, plugins: readonly Model[]) {
    this.plugins = new Map(LANGUAGES.map((language) => [language, pluginsFor(language, plugins)]));
    this.project = new Project(files, this.tracker);
    this.modules = new ModuleResolver(this.project, this.tracker);
    this.names = new Names(this.project, this.modules, this.tracker, LANGUAGE_RULES);
    this.types = new Types(this.names, this.tracker);
    this.values = new Values(this.types, {
      result: (call) => this.model('evaluate', call),
      callbackArgument: (call, property) => this.model('supply', call, property),
    });
  }

  /** Links one file, and yields the sorted keys of all that was consulted. */
  track<Value>(path: string, link: (file: SourceFile) => Value): { value: Value; reads: Uint32Array } {
    lendLibraryTable(this);
    return this.project.withFile(path, (file) => this.tracker.track(file, () => link(file)));
  }

  /** Call it when done: the table of library types outlives a linker, and must not hold on to its answers. */
  close(): void {
    lendLibraryTable(undefined);
  }

  /** A plugin's own memoised questions, which live as long as the linker's. */
  service<Service>(create: (linker: Linker) => Service): Service {
    if (!this.services.has(create)) this.services.set(create, create(this));
    return this.services.get(create) as Service;
  }

  /** What the frameworks make of a declaration; undefined if nothing, or if it is not top-level. */
  classify(file: SourceFile, node: number): Classification | undefined {
    const slot = file.topLevelSlot(node);
    return slot && this.tracker.ask(this.classifications, file, slot);
  }

  node(file: SourceFile, node: number): NodeRef {
    const type = node === FILE_NODE ? 'file' : (this.classify(file, node)?.type ?? file.facts.declarations[node]!.kind);
    return { id: file.nodeId(node), type };
  }

  /** The node that a slot is, or else the nearest one around it. */
  nodeOf(place: Place): NodeRef {
    const { file, slot } = place;
    return this.isPromoted(place)
      ? { id: `${file.nodeId(slot.node)}.${slot.name}`, type: 'method' }
      : this.node(file, slot.node);
  }

  /** Whether a framework makes a member of what the syntax shows as a mere property. */
  isPromoted({ file, slot }: Place): boolean {
    return !slot.own && slot.span !== undefined && (this.classify(file, slot.node)?.members?.includes(slot) ?? false);
  }

  private model(hook: 'evaluate' | 'supply', call: LibraryCall, property?: string): Options | undefined {
    for (const plugin of this.plugins.get(call.call.file.language)!) {
      const options = plugin[hook]?.(call, this, property);
      if (options) return options;
    }
    return undefined;
  }
}
