export { hasChromium, launchChromium } from "./chromium.ts";
export { type BrowserModule, type ModuleOptions, openModule } from "./module.ts";
export { type LocalServer, type ServerOptions, serve } from "./server.ts";
