import { _ } from "../engine/i18n";
import { keepingFailed } from "../workspace/keeping";
import { keepsWork, previewsHidden, saveSettings } from "../workspace/settings";

export function HidePreviews() {
  return <Switch setting={previewsHidden} label={_("Hide previews")} />;
}

export function KeepWork() {
  return (
    <>
      <Switch setting={keepsWork} label={_("Keep my work through a reload")} />
      <p class={keepingFailed.value ? "field-error" : "field-hint"}>
        {keepingFailed.value
          ? _("The browser would not store your work. Download it before you leave.")
          : _("Stored on this device, encrypted with a key that ends with this tab.")}
      </p>
    </>
  );
}

function Switch({ setting, label }: { setting: { value: boolean }; label: string }) {
  const flip = () => {
    setting.value = !setting.value;
    saveSettings();
  };
  return (
    <button type="button" class="switch" role="switch" aria-checked={setting.value} onClick={flip}>
      {label}
    </button>
  );
}
