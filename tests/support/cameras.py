"""A phone's camera, and what is held up to it."""

import base64

# It shows `window.inSight`, and trembles as a hand does.
FAKE_CAMERA = """(navigator.mediaDevices ?? {}).getUserMedia = async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
  const context = canvas.getContext("2d");
  let frame = 0;
  setInterval(() => {
    context.fillStyle = "#654";
    context.fillRect(0, 0, 1280, 720);
    if (window.inSight) context.drawImage(window.inSight, 280 + (frame++ % 7) / 2, (frame % 5) / 2, 720, 720);
  }, 50);
  return (window.camera = canvas.captureStream());
};"""
HOLD_UP = """async (picture) => {
  window.inSight = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
  await window.inSight.decode();
}"""
AS_A_CAMERA_SEES_IT = """<body style="margin: 0; background: #654; width: 720px; height: 720px; overflow: hidden">
<img src="data:image/png;base64,{}" style="margin: 120px; width: 480px; filter: blur(1.2px) contrast(.6) brightness(.9);
  transform: perspective(1400px) rotateX(16deg) rotateY(-12deg) rotate(11deg)">"""


def blurred_and_tilted(browser, picture):
    with browser.new_context(viewport={"width": 720, "height": 720}) as context:
        (page := context.new_page()).set_content(AS_A_CAMERA_SEES_IT.format(base64.b64encode(picture).decode()))
        return base64.b64encode(page.screenshot()).decode()
