// A graph written as lines, for rules that are easier to see in edges than in source:
//   method a.ts#A.save              a node; its file, `defines` and `has_member` follow from its id
//   a.ts#f invokes a.ts#g @0.5      an edge, with `@confidence`, `typeOnly` or `apps=x,y`
// A node that is not declared is a function, a method, a file, a route or an endpoint, by the look of its id.
// In an endpoint's id, `_` stands for the space.
import { Graph } from '../../src/graph/graph';
import { NODE_TYPES } from '../../src/model/graph';

function describe(id) {
  const [, type, address] = /^(route|api):(.*)/.exec(id) ?? [];
  if (type) return { type, name: address };
  const [file, name] = id.split('#');
  if (!name) return { type: 'file', name: file.split('/').at(-1), file };
  return { type: name.includes('.') ? 'method' : 'function', name, file };
}

export function sketch(text, { nodes: fields = {}, ...rest } = {}) {
  const nodes = new Map();
  const edges = [];
  const node = (word, type) => {
    const id = word.replace(/^(api:[A-Z]+)_/, '$1 ');
    if (!nodes.has(id)) {
      nodes.set(id, { id, ...describe(id), ...fields[id] });
      if (id.includes('#')) {
        const owner = /^(.*#.*)\.[^.]*$/.exec(id)?.[1];
        const from = owner ? node(owner, nodes.get(owner)?.type ?? 'class') : node(id.split('#')[0]);
        edges.push({
          from,
          to: id,
          kind: owner ? 'has_member' : 'defines',
          source: { file: id.split('#')[0], line: 1 },
        });
      }
    }
    if (type) nodes.get(id).type = type;
    return id;
  };
  for (const [index, line] of text.trim().split('\n').entries()) {
    const [first, second, third, ...flags] = line.trim().split(/\s+/);
    if (NODE_TYPES.includes(first)) {
      node(second, first);
      continue;
    }
    const edge = {
      from: node(first),
      kind: second,
      to: node(third),
      source: { file: first.split('#')[0], line: index + 1 },
    };
    for (const flag of flags) {
      if (flag === 'typeOnly') edge.typeOnly = true;
      else if (flag.startsWith('@')) Object.assign(edge, { confidence: Number(flag.slice(1)), reason: 'a guess' });
      else edge.apps = flag.slice('apps='.length).split(',');
    }
    edges.push(edge);
  }
  return Graph.of([...nodes.values()], edges, rest);
}

export const STACK = `
  entity db.prisma#Order
  service s.ts#Orders
  controller c.ts#Api
  hook w.ts#useOrders
  component p.tsx#Page
  component nav.tsx#Nav
  s.ts#Orders.list uses db.prisma#Order
  s.ts#Orders.remove uses db.prisma#Order
  c.ts imports s.ts
  c.ts#Api injects s.ts#Orders
  c.ts#Api.list invokes s.ts#Orders.list
  c.ts#Api.remove invokes s.ts#Orders.remove
  c.ts defines api:GET_/orders
  api:GET_/orders routes_to c.ts#Api.list
  api:DELETE_/orders/:id routes_to c.ts#Api.remove
  w.ts#load calls api:GET_/orders @0.7
  w.ts#useOrders invokes w.ts#load
  p.tsx#Page uses w.ts#useOrders
  p.tsx#Page invokes u.ts#format
  route:/orders routes_to p.tsx#Page
  nav.tsx#Nav navigates_to route:/orders
  route:/ routes_to nav.tsx#Nav
  s.test.ts invokes s.ts#Orders.list
  main.ts imports c.ts
`;
