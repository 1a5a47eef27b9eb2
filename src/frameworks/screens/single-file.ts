import type { Framework } from '../framework';

/** Vue, Svelte and Astro: the one declaration of such a file is a component. */
export const singleFileComponents: Framework = {
  classify({ file }) {
    const framework = /\.(vue|svelte|astro)$/i.exec(file.path)?.[1]?.toLowerCase();
    return framework ? { type: 'component', framework } : undefined;
  },
};
