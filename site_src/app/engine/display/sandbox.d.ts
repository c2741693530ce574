declare module "pdfjs-dist/build/pdf.sandbox.mjs" {
  export function QuickJSSandbox(
    wasmUrl: string,
  ): Promise<{ create(form: object): void; dispatchEvent(event: object): void }>;
}
