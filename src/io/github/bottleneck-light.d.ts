// The build without Redis, which the throttling plugin also loads. The package has types only for its main file.
declare module 'bottleneck/light.js' {
  export { default } from 'bottleneck';
}
