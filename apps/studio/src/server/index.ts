export { startStudio } from './start-studio';
