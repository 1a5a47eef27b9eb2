import { argument, type Framework } from '../framework';
import { found } from '../requests/reader';

/** Anchors, and the buttons and menu items of UI libraries, which take the same properties. */
export const links: Framework = {
  requests(call, { linker: { values } }) {
    if (call.call.expr.form !== 'element') return undefined;
    const { file, expr } = call.call;
    const properties = file.expr(expr.args[0]!);
    const written =
      properties.kind === 'object' ? properties.members.filter(({ name }) => name === 'href' || name === 'to') : [];
    return written.flatMap(({ name }) => found('link', values.member(argument(call, 0), name)));
  },
};
