"use strict";
document.getElementById("print").onclick = () => print();
document.getElementById("full-screen").onclick = () => document.querySelector("main").requestFullscreen();
