// The tags that are no component of a project.

/** Vue takes these as elements, whatever a script imports. SVG's filter primitives are matched by their start. */
const NATIVE = new Set(
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code col colgroup
  data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head
  header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu meta meter nav noscript object
  ol optgroup option output p param picture pre progress q rp rt ruby s samp script section select slot small source span
  strong style sub summary sup table tbody td template textarea tfoot th thead time title tr track u ul var video wbr
  animate animateMotion animateTransform circle clipPath defs desc ellipse filter foreignObject g image line
  linearGradient marker mask metadata mpath path pattern polygon polyline radialGradient rect set stop svg switch symbol
  text textPath tspan use view
  annotation math menclose merror mfrac mi mn mo mover mpadded mphantom mroot mrow ms mspace msqrt mstyle msub msubsup
  msup mtable mtd mtext mtr munder munderover semantics`.split(/\s+/),
);

/** Those of Vue, its router, Vue I18n and Nuxt. */
const BUILT_IN =
  /^(Component|Transition(Group)?|KeepAlive|Teleport|Suspense|Router(Link|View)|I18n[TND]|(Client|Dev)Only|Nuxt(Page|Layout|Link|LoadingIndicator|ErrorBoundary|Img|Picture|Time)?)$/;

export function isNativeTag(tag: string): boolean {
  return NATIVE.has(tag) || /^fe[A-Z]/.test(tag);
}

export function isBuiltInComponent(name: string): boolean {
  return BUILT_IN.test(name);
}
