/** Made by the build from the backends that package.json exports. */
declare module "sardonyx:backends" {
  export const backendLoaders: ReadonlyMap<string, () => Promise<unknown>>;
}
