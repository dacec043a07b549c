import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { articleRoutes } from '#protocol/pages/articles.ts';

export const loadLegalTexts = loaderOf(articleRoutes.legalTexts);
export const loadLegalText = loaderOf(articleRoutes.legalText);
export const loadLanding = loaderOf(articleRoutes.landing);
export const loadQuestions = loaderOf(articleRoutes.questions);
export const loadAnswer = loaderOf(articleRoutes.answer);
export const loadPress = loaderOf(articleRoutes.press);

export const loadArticles = loaderOf(articleRoutes.list);
export const loadPreview = loaderOf(articleRoutes.preview);
export const loadRevisions = loaderOf(articleRoutes.revisions);
export const saveArticle = commandOf(articleRoutes.save);
export const deleteArticle = commandOf(articleRoutes.remove);
