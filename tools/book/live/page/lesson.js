// The script of a lesson's page.

import { dataIn } from "./dom.js";
import { boards, showWidget } from "./widget.js";

const places = document.querySelectorAll(".nim-live");
for (const place of places) showWidget(place, dataIn(place));
if (places.length) boards.startWhenIdle();
