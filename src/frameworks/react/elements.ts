// Reading elements: their tags, their properties and the components in them.
import { each } from '../../link/values/options';
import { type ElementValue, type Lazy, type Options, UNKNOWN_VALUE } from '../../link/values/value';
import type { Values } from '../../link/values/values';

export function tagOf(values: Values, { file, expr, frame }: ElementValue): Options {
  return values.evaluate(file, expr.callee, frame);
}

export function propertiesOfElement(values: Values, elements: Options): Options {
  return each(elements, (value) =>
    value.kind === 'element' ? values.evaluate(value.file, value.expr.args[0]!, value.frame) : UNKNOWN_VALUE,
  );
}

/** The tags of some markup and of all inside it, such as a guard and the screen that it wraps. */
export function tagsIn(values: Values, markup: Lazy | undefined): Options {
  return values.flatten(markup).flatMap((option) => {
    if (option.value.kind !== 'element') return [];
    const properties = propertiesOfElement(values, [option]);
    const inner = values.tracker.step([], () =>
      ['children', 'element'].flatMap((name) => tagsIn(values, values.member(properties, name))),
    );
    const passed = values.member(properties, 'component').filter(({ place }) => place);
    return [...tagOf(values, option.value), ...inner, ...passed];
  });
}
