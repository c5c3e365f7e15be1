// Starts the window.
import "@fontsource-variable/inter/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { mount } from "svelte";
import App from "./App.svelte";
import { appearance } from "./state/appearance.svelte";

void appearance.start();
mount(App, { target: document.body });
