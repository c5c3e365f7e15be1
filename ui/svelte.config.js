// Holds every component to runes, so that no file falls back to the older reactivity.
export default { compilerOptions: { runes: true } };
