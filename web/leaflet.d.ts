// The part of Leaflet that view.js uses. Debian does not package its full types.
declare namespace L {
  type Place = [number, number];
  interface LatLng { lat: number; lng: number }
  interface Coords { x: number; y: number; z: number }
  interface Map {
    getCenter(): LatLng;
    getZoom(): number;
    getSize(): { x: number; y: number };
    setMinZoom(zoom: number): Map;
    setView(centre: Place, zoom: number, options?: { animate: boolean }): Map;
    on(event: 'mousemove', listener: (event: { latlng: LatLng }) => void): Map;
    on(event: 'moveend', listener: () => void): Map;
  }
  interface Layer { addTo(map: Map): this }
  interface GridLayer extends Layer {
    createTile(coords: Coords, done: (error: null, tile: HTMLElement) => void): HTMLElement;
  }
  interface Tooltip extends Layer {
    setLatLng(place: Place): this;
    setContent(html: string): this;
  }
  const CRS: { Simple: object };
  function transformation(a: number, b: number, c: number, d: number): object;
  function map(id: string, options: object): Map;
  function gridLayer(options: object): GridLayer;
  function tooltip(options: object): Tooltip;
}
