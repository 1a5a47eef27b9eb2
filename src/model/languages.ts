// The languages that are read, by the names of their files. `script` is TypeScript, JavaScript and what embeds them.

const EXTENSIONS = {
  script: 'ts tsx mts cts js jsx mjs cjs vue svelte astro prisma',
  dart: 'dart',
  python: 'py',
  go: 'go',
  java: 'java',
  csharp: 'cs',
  rust: 'rs',
  cpp: 'c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp tcc cppm ixx',
  eiffel: 'e ecf',
};

export type Language = keyof typeof EXTENSIONS;

export const LANGUAGES = Object.keys(EXTENSIONS) as Language[];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => EXTENSIONS[language].split(' ').map((extension) => [extension, language] as const)),
);

/** Undefined for a file that holds no code. */
export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf('.');
  return dot < 0 ? undefined : BY_EXTENSION.get(path.slice(dot + 1).toLowerCase());
}

/** The files that make their folder a package. */
const MANIFESTS: Record<Language, RegExp> = {
  script: /^package\.json$/i,
  dart: /^pubspec\.yaml$/i,
  python: /^(pyproject\.toml|setup\.cfg|requirements\.txt)$/i,
  go: /^go\.mod$/i,
  java: /^(pom\.xml|build\.gradle(\.kts)?)$/i,
  csharp: /\.csproj$/i,
  rust: /^Cargo\.toml$/i,
  cpp: /^compile_flags\.txt$/i,
  eiffel: /\.ecf$/i,
};

export function languageOfManifest(path: string): Language | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return LANGUAGES.find((language) => MANIFESTS[language].test(name));
}
